import warnings

from django.core.asgi import get_asgi_application

# WhiteNoise hands Django a plain file iterator, which is fine for files as small as ours.
warnings.filterwarnings("ignore", message="StreamingHttpResponse must consume synchronous iterators")

application = get_asgi_application()
