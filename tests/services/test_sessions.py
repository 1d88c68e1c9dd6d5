import httpx2
import pytest


@pytest.fixture
def browser(deployment):
    with httpx2.Client(base_url=deployment.url) as client:
        yield client


def sign_in(browser, credential, **headers):
    return browser.post("/session", json={"credential": credential}, headers=headers)


def test_a_link_works_once_and_not_as_a_key_or_a_cookie(api, deployment, browser):
    token = deployment.command("keys", "link", "--tenant", api.tenant, "--url", deployment.url).split("#signin=")[1]
    for headers in ({"Authorization": f"Bearer {token}"}, {"Cookie": f"pagehound_session={token}"}):
        assert browser.get("/v1/documents", headers=headers).status_code == 401
    first = sign_in(browser, token)
    assert first.json()["tenant"] == api.tenant
    assert {"HttpOnly", "SameSite=strict"} <= set(first.headers["set-cookie"].split("; "))
    assert sign_in(browser, token).status_code == 401
    assert sign_in(browser, first.cookies["pagehound_session"]).status_code == 401


def test_a_change_needs_the_csrf_token_and_other_sites_get_nothing(api, browser):
    assert sign_in(browser, api.key, **{"Sec-Fetch-Site": "cross-site"}).status_code == 403
    form = browser.post("/session", content=f'{{"credential": "{api.key}"}}', headers={"Content-Type": "text/plain"})
    assert form.status_code == 422
    csrf = {"X-CSRF-Token": sign_in(browser, api.key).json()["csrf_token"]}
    for headers in ({}, {"X-CSRF-Token": "guess"}, csrf | {"Sec-Fetch-Site": "same-site"}):
        assert browser.post("/v1/collections", json={"name": "a"}, headers=headers).json()["code"] == "csrf_failed"
    assert browser.post("/v1/collections", json={"name": "a"}, headers=csrf).status_code == 201
    cookie = {"Cookie": f"pagehound_session={browser.cookies['pagehound_session']}"}
    browser.delete("/session", headers=csrf).raise_for_status()
    assert browser.get("/v1/collections", headers=cookie).status_code == 401


def test_a_session_has_its_keys_permissions_and_ends_with_it(api, deployment, browser, note_file):
    api.upload(note_file, groups=["legal"]).raise_for_status()
    reader = deployment.new_key(api.tenant, scopes=["read"])
    csrf = {"X-CSRF-Token": sign_in(browser, reader.key).json()["csrf_token"]}
    assert browser.get("/v1/documents").json()["items"] == []
    assert browser.post("/v1/collections", json={"name": "a"}, headers=csrf).json()["code"] == "forbidden"
    deployment.command("keys", "revoke", reader.key)
    assert browser.get("/session").status_code == browser.get("/v1/documents").status_code == 401


def test_signing_in_again_ends_the_session_before(api, browser):
    before = {"Cookie": f"pagehound_session={sign_in(browser, api.key).cookies['pagehound_session']}"}
    assert sign_in(browser, "a spent link").status_code == 401
    assert browser.get("/session", headers=before).status_code == 200
    sign_in(browser, api.key).raise_for_status()
    assert browser.get("/session", headers=before).status_code == 401
    assert browser.get("/session").status_code == 200


def test_a_session_works_behind_a_proxy_that_has_its_own_password(api, browser):
    sign_in(browser, api.key).raise_for_status()
    assert browser.get("/v1/documents", auth=("proxy", "password")).status_code == 200
    assert browser.get("/v1/documents", headers={"Authorization": "Bearer ph_wrong"}).status_code == 401


def test_private_replies_are_not_kept_for_whoever_comes_next(api, browser, note_file):
    document = f"/v1/documents/{api.upload(note_file).json()['id']}"
    replies = [browser.get(document), sign_in(browser, api.key), browser.get(document, params={"wait": 60})]
    replies += [browser.get(f"{document}/{part}") for part in ("file", "pages/1/text", "pages/1/image")]
    assert [reply.status_code for reply in replies] == [401, 200, 200, 200, 200, 200]
    assert [reply.headers.get("cache-control") for reply in replies] == [*["no-store"] * 5, "private, max-age=300"]
    assert replies[-1].headers["vary"] == "Authorization, Cookie"
    for reply in replies:
        assert reply.headers["cross-origin-resource-policy"] == "same-origin"
        assert reply.headers["x-content-type-options"] == "nosniff"
