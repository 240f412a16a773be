"""The first decoder: a lexer for the domain's phrases, and a Lark grammar that groups them."""
