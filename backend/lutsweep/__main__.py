from lutsweep.cli.main import main

main()
