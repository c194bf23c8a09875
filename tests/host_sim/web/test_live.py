from host_sim import Room
from host_sim.web import PageServer
from support.page import eventually, let_run


def test_a_stuck_unit_is_halted_and_the_room_goes_on(firmware_dir):
    with Room(firmware_dir=firmware_dir, patience_s=0.5) as room:
        room.add_unit().install({"main.py": b"import time\ntime.sleep_ms(50)\nwhile True: pass\n"})
        with PageServer(room, speed=4) as server:
            handheld = server.live.handhelds[1]
            eventually(lambda: server.call(lambda: handheld.crashed))
            let_run(server, 100)
            assert "is it in a loop?" in server.call(lambda: handheld.unit.console)
