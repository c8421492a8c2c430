"""What a campaign holds, as frozen Structs that mirror its files."""
