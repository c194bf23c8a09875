import hmac

import pytest
from hypothesis import given
from hypothesis import strategies as st

from holdfast.link import frames, x25519


def multiply(scalar, point):
    steps = x25519.multiply(bytes.fromhex(scalar), point)
    while True:
        try:
            next(steps)
        except StopIteration as done:
            return done.value.hex()


ALICE = "77076d0a7318a57d3c16c17251b26645df4c2f87ebc0992ab177fba51db92c2a"
BOB = "5dab087e624a8a4b79e17f8b83800ee66f3bb1292618b6fd1c2f8b27ff88e0eb"


def test_key_agreement_gives_the_vectors_of_rfc_7748():
    alice_public = multiply(ALICE, x25519.BASE_POINT)
    bob_public = multiply(BOB, x25519.BASE_POINT)
    assert alice_public == "8520f0098930a754748b7ddcb43ef75a0dbf3a0d26381af4eba4a98eaa9b4e6a"
    assert bob_public == "de9edb7d7b7dc1b4d35b61c2ece435373f8343c85b78674dadfc7e146f882b4f"
    shared = "4a5d9d5ba4ce2de1728e3bf480350f25e07e21c947d19e3376f09b3c1e161742"
    assert multiply(ALICE, bytes.fromhex(bob_public)) == shared
    assert multiply(BOB, bytes.fromhex(alice_public)) == shared


def test_the_top_bit_of_a_point_is_ignored_as_in_rfc_7748():
    point = bytes.fromhex("e5210f12786811d3f4b7959d0538ae2c31dbe7106fc03c3efc4cd549c715a493")
    assert (
        multiply("4b66e9d4d1b4673c5ad22691957d6af5c11b6421e0ea01d42ca4169e7918ba0d", point)
        == "95cbde9476e8907d7aade45cb4b873f88b595a68799fa152e6f8f7647aac7957"
    )


@pytest.mark.parametrize(
    ("secret", "message", "tag"),
    [
        (b"\x0b" * 20, b"Hi There", "b0344c61d8db38535ca8afceaf0bf12b"),
        (b"Jefe", b"what do ya want for nothing?", "5bdcc146bf60754e6a042426089575c7"),
        (b"\xaa" * 20, b"\xdd" * 50, "773ea91e36800e46854db8ebd09181a7"),
    ],
)
def test_hmac_gives_the_vectors_of_rfc_4231(secret, message, tag):
    assert frames.Key(secret).hmac(message).hex().startswith(tag)


@given(st.binary(max_size=64), st.binary(max_size=300))
def test_hmac_agrees_with_the_standard_library(secret, message):
    assert frames.Key(secret).hmac(message) == hmac.digest(secret, message, "sha256")


@given(st.integers(0, 5), st.binary(min_size=4, max_size=4), st.binary(max_size=234))
def test_a_frame_comes_back_whole(kind, match_id, body):
    key = frames.Key(b"secret")
    frame = frames.parse(b"sender", key.sign(b"sender", kind, match_id, body))
    assert (frame.kind, frame.id, frame.body) == (kind, match_id, body)
    assert key.signed(frame)


def test_no_bit_of_a_frame_or_its_sender_can_be_changed():
    key = frames.Key(b"secret")
    whole = b"sender" + key.sign(b"sender", frames.SYNC, b"1234", b"body")
    for bit in range(8 * len(whole)):
        changed = (int.from_bytes(whole) ^ 1 << bit).to_bytes(len(whole))
        frame = frames.parse(changed[:6], changed[6:])
        assert frame is None or not key.signed(frame)
