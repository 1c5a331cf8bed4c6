"""What runs inside the local environment, which has the engine and none of Orrery's libraries.

It is copied there under another name, so its modules import each other relatively.
"""
