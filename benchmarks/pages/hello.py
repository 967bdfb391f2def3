import streamlit as st

st.text_area("Your spec")
st.button("Start debate")
