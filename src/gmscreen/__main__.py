from gmscreen.cli.main import main

main()
