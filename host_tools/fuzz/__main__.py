from host_tools.fuzz.runner import main

main(prog_name="python -m host_tools.fuzz")
