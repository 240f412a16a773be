"""What callers are likely to say in a domain, and which of its phrases sound like other words."""
