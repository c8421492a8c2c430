"""The command language that the shell, the `:` line and scripts share."""
