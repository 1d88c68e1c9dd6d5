import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from pagehound_core.citations.quotes import boxes_of, find_quote, occurrences, quoted_text
from tests.support.pdfs import page_of

WORDS = ["office", "profit", "rose", "the", "board", "approved", "Zürich", "fleet", "water", "plant"]
words = st.lists(st.sampled_from(WORDS) | st.integers(0, 99_999).map("{:,}".format), min_size=1, max_size=12)


def cited(quote, text):
    return [text[start:end] for start, end in find_quote(quote, text)]


@pytest.mark.parametrize(
    ("quote", "text"),
    [
        ("the first office", "the ﬁrst ofﬁce"),
        ("international trade", "inter-\nnational trade"),
        ("long-term debt", "long-\nterm debt"),
        ("specifically", "Specifi cally"),
        ('the "plan" isn\'t 2019-2020', "the “plan” isn’t 2019–2020"),
        ("Revenue | $184,250 | 171,900", "Revenue $ 184,250 171,900"),
        ("Zu\u0308rich", "Zürich"),
        ("développement", "dé-\nveloppement"),
        ("‹b>bold", "<b>bold"),
    ],
)
def test_typography_does_not_matter(quote, text):
    assert cited(quote, f"Before. {text} after.") == [text]


@pytest.mark.parametrize(
    ("quote", "text"),
    [
        ("rose by 25", "rose by 250"),
        ("25 units", "125 units"),
        ("5 million", "1.5 million"),
        ("5 percent", "up .5 percent"),
        ("was 1", "was 1,200"),
        ("was 1234", "was 1 234"),
        ("was 1.5", "was 15"),
        ("was 1,200", "was 1, 200"),
        ("was 102", "was 10²"),
        ("was 10", "was 10²"),
        ("was 5", "was -5"),
        ("has approved", "has not approved"),
        ("likely to rise", "unlikely to rise"),
        ("we can", "we cannot"),
        ("we can", "we can't"),
        ("is notable", "is not able"),
        ("the board ... approved", "the board has not approved"),
        ("likely", "un-\nlikely"),
        ("rich", "Zürich"),
        ("", "anything"),
        ("...", "wait ... what"),
    ],
)
def test_a_different_number_or_meaning_is_not_found(quote, text):
    assert cited(quote, text) == []


@pytest.mark.parametrize(
    ("quote", "text", "expected"),
    [
        ("approved a dividend", "It has not approved a dividend.", "not approved a dividend"),
        ("approved", "It has not yet been approved.", "not yet been approved"),
        ("approved", "It hasn’t approved.", "hasn’t approved"),
        ("binding offer", "a non-binding offer", "non-binding offer"),
        ("4,625", "Costs (4,625) (1,200)", "(4,625)"),
        ("5.2 points", "moved −5.2 points", "−5.2 points"),
        ("rose 12", "rose 12% in all", "rose 12%"),
        ("2020 report", "the 2019-2020 report", "2020 report"),
        ("Profit rose", "It did not. Profit rose", "Profit rose"),
        ("directors approved", "None of the directors approved", "None of the directors approved"),
        ("approved", "It has not, however, approved it.", "not, however, approved"),
        ("approved", "It was not in 2024 approved.", "not in 2024 approved"),
        ("losses", "It had no long-term losses.", "no long-term losses"),
        ("profit rose", "Sales did not, but profit rose", "profit rose"),
        ("Revenue rose", "Note No. 5 Revenue rose", "Revenue rose"),
        ("The board did", "The board did not.", "The board did not"),
        ("cost $5", "It cost $5 million in all", "cost $5 million"),
        ("cost €5.2", "It cost €5.2bn", "cost €5.2bn"),
        ("rose 12", "rose 12 per cent", "rose 12 per cent"),
        ("rose 12", "rose 12 metres", "rose 12"),
        ("pay 90", "Terms.\n[Comment] We should pay 90 instead.", "[Comment] We should pay 90"),
        ("批准股息", "董事会未批准股息。", "未批准股息"),
    ],
)
def test_a_citation_takes_in_the_sign_or_negation_beside_it(quote, text, expected):
    assert cited(quote, text) == [expected]


@given(words, words, words, st.randoms())
def test_any_run_of_words_is_found_however_the_page_breaks_it(before, quoted, after, random):
    def printed(word):
        if word.isalpha() and len(word) > 4 and random.random() < 0.3:
            return f"{word[:3]}-\n{word[3:]}"
        return word.replace("fi", "ﬁ").replace("fl", "ﬂ")

    text = "".join(printed(word) + random.choice(" \n") for word in before + quoted + after)
    assert find_quote(" ".join(quoted), text)


@given(words, st.integers(0, 10**7), st.integers(0, 10**7), st.sampled_from(["{:,}", "{}", "0.{}"]))
def test_a_changed_number_is_never_found(context, printed, claimed, style):
    assume(printed != claimed)
    text = " ".join([*context, "totalled", style.format(printed), "units"])
    assert not find_quote(f"totalled {style.format(claimed)}", text)
    assert not find_quote(f"{style.format(claimed)} units", text)


@given(words, words)
def test_a_not_is_never_lost(before, after):
    text = " ".join([*before, "was not granted", *after])
    assert not find_quote(" ".join([*before, "was granted", *after]), text)
    assert cited(" ".join(["granted", *after]), text) == [" ".join(["not granted", *after])]


def test_every_occurrence_is_counted():
    assert len(list(occurrences("water", "Water, waterworks and wa-\nter: water."))) == 3


def test_boxes_cover_the_quoted_words_line_by_line():
    page = page_of("aaa bbb inter-\nnational ccc ddd")
    [span] = find_quote("bbb international ccc", page.text)
    assert boxes_of(page, span) == [(0.04, 0, 0.14, 0.02), (0, 0.02, 0.12, 0.04)]
    assert quoted_text(page, span) == "bbb inter-national ccc"


def test_text_without_spaces_is_boxed_by_its_share_of_the_line():
    page = page_of("公司去年的收入增长了")
    [span] = find_quote("收入", page.text)
    assert boxes_of(page, span) == [(0.05, 0, 0.07, 0.02)]
