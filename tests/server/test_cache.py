from server.cache import ENTRY_OVERHEAD_BYTES, ReplyCache
from server.replies import Reply


def reply(cost):
    return Reply(200, "compiled", bytes(cost - ENTRY_OVERHEAD_BYTES))


def test_the_least_recently_used_reply_goes_first():
    cache = ReplyCache(3000)
    for key in (b"a", b"b", b"c"):
        cache.add(key, reply(1000))
    cache.get(b"a")
    cache.add(b"d", reply(2000))
    assert [key for key in (b"a", b"b", b"c", b"d") if cache.get(key)] == [b"a", b"d"]
    assert cache.size == 3000


def test_a_reply_larger_than_the_cache_evicts_nothing():
    cache = ReplyCache(3000)
    cache.add(b"a", reply(1000))
    cache.add(b"b", reply(3001))
    assert (cache.get(b"a"), cache.get(b"b")) == (reply(1000), None)
