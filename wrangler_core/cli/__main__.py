from wrangler_core.cli import main

main()
