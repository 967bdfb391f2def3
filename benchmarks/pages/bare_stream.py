import anthropic
import streamlit as st

if st.button("Start debate"):
    messages = [{"role": "user", "content": "STAMPED"}]
    with anthropic.Anthropic().messages.stream(model="paced", max_tokens=1, messages=messages) as stream:
        st.write_stream(stream.text_stream)
