"""What is to be checked: cases, flows, tolerances and waivers, as declared in TOML."""
