"""How each component of a model is compiled: tables, and the functions that read them."""
