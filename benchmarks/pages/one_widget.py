import streamlit as st

with st.container(key="card-hex"):
    choice = st.segmented_control("Decision", ["Accept", "Dismiss"])
    st.html(f"<p data-point>{'Accepted' if choice else 'Open'}</p>")
