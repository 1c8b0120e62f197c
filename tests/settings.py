"""The site's settings, on a scratch folder and never on the developer's own data."""

import atexit
import os
import shutil
import tempfile

os.environ["SALIENT_DATA_DIR"] = tempfile.mkdtemp(prefix="salient-test-")
atexit.register(shutil.rmtree, os.environ["SALIENT_DATA_DIR"], ignore_errors=True)
os.environ["DATABASE_URL"] = os.environ.get("SALIENT_TEST_DATABASE_URL", "")
os.environ.pop("SALIENT_ENV_FILE", None)
for name in ("REDIS_URL", "SALIENT_URL", "SALIENT_OPEN_SIGNUP", "EMAIL_URL", "SALIENT_RATE_LIMITS"):
    os.environ.pop(name, None)

from salient.settings import *  # noqa: E402, F403
from salient.settings import DATA_DIR, DATABASES, PLAIN_STATIC, STORAGES  # noqa: E402

if not os.environ["DATABASE_URL"]:
    # A file, not memory: races must meet the same locks as a real site.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
    DATABASES["default"]["OPTIONS"]["init_command"] += ";PRAGMA synchronous=OFF"
DATABASES["default"]["CONN_MAX_AGE"] = 0
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Django's live server knows only plain names. Tests that start a real site get the hashed ones.
STORAGES["staticfiles"] = PLAIN_STATIC
# Otherwise each test's client would first list every static file.
WHITENOISE_AUTOREFRESH = True
# No test may call Discord or a push service. Those that post allow their own mock.
WEBHOOK_HOSTS = []
PUSH_HOSTS = ["push.invalid"]
STRICT_FRAGMENTS = True
# No query may depend on the time. Saving still applies at once, and real processes do reread.
REREAD_STORED_SECONDS = None
