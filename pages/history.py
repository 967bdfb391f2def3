import pandas as pd
import streamlit as st

from debate.service import reading
from debate.ui.identity import current_viewer

viewer = current_viewer()
st.header("History")
st.dataframe(pd.DataFrame([each.model_dump() for each in reading.history(viewer)]))
