"""The explorers: diagrams that follow the pointer, with the formula beside them."""
