from pagehound.cli.main import main

main()
