import streamlit as st

st.session_state["clicks"] = st.session_state.get("clicks", 0) + st.button("Accept")
st.html("<p>Accepted: " + "<b data-accepted>✓</b>" * st.session_state["clicks"])
