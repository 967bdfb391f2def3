"""Pure values and rules. Nothing here touches a database, a network or a screen."""
