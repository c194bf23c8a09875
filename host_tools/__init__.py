"""The `holdfast` command line, and what it needs to build and run the firmware."""
