from harness.interfaces.cli import main

main()
