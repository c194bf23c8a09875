import base64
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from dev.site.server import serving, write_site
from host_tools.saves.layout import settings_file
from support.browser import launch_browser

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def play_address(tmp_path_factory):
    write_site(root := tmp_path_factory.mktemp("site"))
    with serving(root) as address:
        yield address


@pytest.fixture(scope="module")
def chromium():
    with launch_browser() as browser:
        yield browser


def past_the_welcome(route):
    build = route.fetch().json()
    build["settings"]["en"] = base64.b64encode(settings_file("en")).decode()
    route.fulfill(json=build)


@pytest.fixture
def new_profile(chromium):
    """Makes a browser profile. A script's error, or a request to another origin, fails the test.

    Its handhelds start at the title, unless it is a `newcomer`'s.
    """
    errors, origins = [], set()
    with ExitStack() as profiles:

        def new_profile(newcomer=False, locale="en", **options):
            profile = profiles.enter_context(chromium.new_context(locale=locale, **options))
            if not newcomer:
                profile.route("**/build.json", past_the_welcome)
                # The service worker may be asking as the profile closes, which is no fault.
                profiles.callback(profile.unroute_all, behavior="ignoreErrors")
            profile.on("weberror", lambda error: errors.append(error.error))
            profile.on("request", lambda request: origins.add(request.url.split("/")[2]))
            return profile

        yield new_profile
    assert errors == []
    assert len(origins) == 1
    assert origins.pop().startswith("127.0.0.1:")
