"""Screens that are drawn in the browser, and lose nothing on their way to the log.

A Streamlit widget's change is gone if the server restarts or a run is cut short. A control here names an operation
instead. The browser keeps it in an outbox until the server has carried it out, which it does before drawing anything.
"""
