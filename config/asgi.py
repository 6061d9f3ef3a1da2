import warnings

from django.core.asgi import get_asgi_application

# WhiteNoise hands Django a plain file iterator, which is fine for files as small as ours.
warnings.filterwarnings("ignore", message="StreamingHttpResponse must consume synchronous iterators")

_django = get_asgi_application()

from tournaments.board.stream import Streams  # noqa: E402 - its models need Django set up

application = Streams(_django)
