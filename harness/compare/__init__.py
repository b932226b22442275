"""Pure comparers, one for each layer. They run nothing and import no torch."""
