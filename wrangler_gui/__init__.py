"""The desktop application. It calls only the public API of `wrangler_core`."""
