import warnings
from typing import Any

from django.core.asgi import get_asgi_application

# WhiteNoise hands Django a plain file iterator, which is fine for files as small as ours.
warnings.filterwarnings("ignore", message="StreamingHttpResponse must consume synchronous iterators")

_django: Any = get_asgi_application()

# Their models need Django set up.
from config.gate import Gate  # noqa: E402
from config.password_queue import PasswordQueue  # noqa: E402
from tournaments.live.front import Front  # noqa: E402
from tournaments.live.stream import Streams  # noqa: E402

application = Front(Streams(PasswordQueue(Gate(_django))))
