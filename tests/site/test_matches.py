"""Whole matches on the built site, played by ear."""

import os
import shutil

import pytest

from support.listener import Listener, play

pytestmark = pytest.mark.slow

# As a phone does to a hidden page. DevTools' own freezing leaves a worker running.
# It begins late, or on a busy computer the call that asks for it could sit it out.
FREEZE = "setTimeout(() => { for (const end = Date.now() + 12000; Date.now() < end; ); }, 2000)"


def test_the_computer_is_played_to_the_end_with_a_reload_in_mid_match(new_profile, play_address):
    page = new_profile(newcomer=True).new_page()
    page.goto(play_address)
    player = Listener.on(page)
    play(player, until=lambda: player.shots >= 5 and player.heard()[2].endswith(("miss", "hit")))
    shot = player.heard()[2]

    page.reload()
    play(player, until=lambda: player.heard()[2].startswith("Continue"))
    play(player, until=lambda: player.heard()[3].startswith("A: Fire"))
    assert player.heard()[2] == shot
    play(player)


def test_two_tabs_play_each_other_though_one_is_frozen_and_one_reloaded(new_profile, play_address):
    profile = new_profile(viewport={"width": 900, "height": 800})
    first, second = profile.new_page(), profile.new_page()
    for page, name in ((first, "Unit 1"), (second, "Unit 2")):
        page.goto(play_address)
        page.get_by_role("region", name=name).wait_for()
    ann, bob = Listener.on(first, "Play a friend"), Listener.on(second, "Play a friend", False)
    play(ann, bob, until=lambda: bob.shots >= 3)

    second.workers[0].evaluate(FREEZE)
    play(ann, until=lambda: ann.heard()[0] == "No signal")
    play(ann, bob, until=lambda: bob.shots >= 8)

    first.reload()
    play(ann, bob)
    assert [ann.ending, bob.ending].count("YOU LOSE") == 1


def test_the_computer_is_played_to_the_end_in_firefox(play_address, tmp_path):
    from marionette_driver.keys import Keys  # Slow to load, for every run that only collects this.
    from marionette_driver.marionette import Marionette

    program = os.environ.get("FIREFOX") or shutil.which("firefox-esr") or shutil.which("firefox")
    if not program:
        pytest.skip("No Firefox on PATH. Install one, or set FIREFOX to its path.")
    log = str(tmp_path / "firefox.log")
    firefox = Marionette(bin=program, headless=True, gecko_log=log, workspace=str(tmp_path))
    try:
        firefox.start_session()
        firefox.navigate(play_address)

        def press(name):
            key = {"ArrowDown": Keys.ARROW_DOWN, "ArrowRight": Keys.ARROW_RIGHT}.get(name, name)
            firefox.actions.sequence("key", "keys").key_down(key).key_up(key).perform()

        player = Listener(firefox.execute_script, press)
        play(player)
        assert player.shots >= 10
    finally:
        firefox.quit(in_app=False, clean=True)
