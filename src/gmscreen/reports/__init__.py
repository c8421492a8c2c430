"""What is shown, as typed records, and the text that is made from them."""
