from salient.cli import main

main()
