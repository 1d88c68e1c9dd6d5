import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from pagehound.belief.arithmetic import GAMMA, RADIUS, belief_weight, scores, updated
from pagehound.belief.choice import ranked
from pagehound_core.state import Beliefs

PAGES = 20
FIRST, SECOND = range(12), range(12, PAGES)
priors = st.lists(st.floats(0, 1), min_size=PAGES, max_size=PAGES).map(lambda prior: Beliefs(prior=prior))
page_sets = st.sets(st.integers(0, PAGES - 1), max_size=6)
seeds = st.integers(0, 2**63 - 1)


def useful(pages):
    return [(page, FIRST if page in FIRST else SECOND) for page in pages]


def gains(before, after):
    return np.array(after.parameters()) - np.array(before.parameters())


@given(priors, st.integers(0, PAGES - 1))
def test_credit_fades_with_distance_and_stays_in_its_document(beliefs, page):
    alpha, beta = gains(beliefs, updated(beliefs, useful([page]), []))
    for other in range(PAGES):
        reached = abs(other - page) <= RADIUS and (other in FIRST) == (page in FIRST)
        assert np.isclose(alpha[other], GAMMA ** abs(other - page) if reached else 0)
    assert not beta.any()


@given(priors, page_sets)
def test_blame_does_not_spread(beliefs, pages):
    alpha, beta = gains(beliefs, updated(beliefs, [], pages))
    assert np.allclose(beta, [page in pages for page in range(PAGES)])
    assert not alpha.any()


@given(priors, page_sets, page_sets, page_sets)
def test_the_order_of_rounds_does_not_matter_and_json_keeps_the_result(beliefs, one, other, irrelevant):
    forwards = updated(updated(beliefs, useful(one), irrelevant), useful(other), [])
    backwards = updated(updated(beliefs, useful(other), []), useful(one), irrelevant)
    assert np.allclose(gains(Beliefs.model_validate_json(forwards.model_dump_json()), backwards), 0)


@given(priors, st.integers(1, 10), seeds)
def test_scores_are_repeatable_and_within_lambda_of_the_similarity(beliefs, round_number, seed):
    similarity = np.array([beliefs.prior])
    mixed = scores(similarity, beliefs, round_number, seed)
    assert (mixed == scores(similarity, beliefs, round_number, seed)).all()
    assert ((mixed >= 0) & (mixed <= 1)).all()
    assert np.abs(mixed - similarity).max() <= belief_weight(round_number)


def test_lambda_rises_with_the_round_from_the_search_alone():
    assert 0 == belief_weight(1) < belief_weight(2) < belief_weight(3) <= belief_weight(10) <= 0.5


def test_sampling_varies_close_calls_and_leaves_clear_ones():
    similarity = np.array([[0.5, 0.49, 0.3]])
    beliefs = Beliefs(prior=similarity[0].tolist())
    wins = np.bincount([scores(similarity, beliefs, 3, seed).argmax() for seed in range(400)], minlength=3)
    assert wins[0] > wins[1] > 100
    assert wins[2] < 4


def test_a_useful_page_brings_its_neighbour_forward_but_not_past_a_new_querys_hit():
    beliefs = updated(Beliefs(prior=[0.9, 0.1, 0, 0, 0.12, 0]), [(0, range(6))], [])
    similarity = np.array([[0.9, 0.1, 0, 0, 0.12, 0.4]])
    assert ranked(scores(similarity, beliefs, 3, None), read=[0])[:3] == [5, 1, 4]
