import sys

from shisui.cli import main

sys.exit(main(["stock", *sys.argv[1:]]))
