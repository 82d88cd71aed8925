colour(pink).
