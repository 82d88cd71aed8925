good.
bad(a b).
worse(.
