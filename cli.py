from mirgraph.cli import main

main()
