from celery import Celery

app = Celery("cupboard")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks(["tournaments"])
app.set_default()  # requests are served on threads of their own, which would otherwise see no app
