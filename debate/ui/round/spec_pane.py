"""The spec beside the cards, with each quoted passage marked."""

from collections.abc import Sequence
from functools import lru_cache

import streamlit as st

from debate.core.observations import Observation
from debate.text.markdown import Mark, to_html
from debate.text.quotes import locate

# Choosing a card scrolls the spec in the browser alone, so it costs no run of the page.
_FOLLOW_CARDS = """<script>
if (!window.specFollowsCards) {
  window.specFollowsCards = true;
  const follow = (event) => {
    const card = event.target.closest?.('[class*="st-key-card-hex"]')?.querySelector('[data-point]');
    const pane = document.querySelector('.sd-spec');
    if (!card || !pane) return;
    const marks = [...pane.querySelectorAll('mark')];
    const chosen = marks.filter((mark) => mark.dataset.points.split(' ').includes(card.dataset.point));
    marks.forEach((mark) => mark.classList.toggle('sd-chosen', chosen.includes(mark)));
    const quote = event.target.closest('blockquote')?.textContent;
    const mark = chosen.find((each) => each.textContent.length > 3 && quote?.includes(each.textContent)) ?? chosen[0];
    if (!mark) return;
    const offset = mark.getBoundingClientRect().top - pane.getBoundingClientRect().top;
    pane.scrollBy({ top: offset - pane.clientHeight / 4, behavior: 'smooth' });
  };
  document.addEventListener('click', follow);
  document.addEventListener('focusin', follow);
}
</script>"""


def show_spec(spec: str, points: Sequence[Observation] = ()) -> None:
    quoted = tuple((quote, point.id, point.color) for point in points for quote in point.quotes)
    st.html(
        f'<div class="sd-spec" dir="auto" tabindex="0" role="region" aria-label="Spec">{_marked(spec, quoted)}</div>'
    )
    if points:
        st.html(_FOLLOW_CARDS, unsafe_allow_javascript=True)


@lru_cache(maxsize=16)
def _marked(spec: str, quoted: tuple[tuple[str, str, str], ...]) -> str:
    return to_html(spec, [Mark(*span, name, color) for quote, name, color in quoted if (span := locate(spec, quote))])
