FROM python:3.11-slim AS build
RUN python -m venv /opt/cupboard
COPY . /source
RUN /opt/cupboard/bin/pip install --no-cache-dir --constraint /source/constraints.txt /source

FROM python:3.11-slim
RUN useradd --uid 10001 --create-home cupboard && install --directory --owner cupboard --mode 700 /data
COPY --from=build /opt/cupboard /opt/cupboard
ENV PATH=/opt/cupboard/bin:$PATH CUPBOARD_HOME=/data PYTHONUNBUFFERED=1
USER 10001
WORKDIR /home/cupboard
VOLUME /data
EXPOSE 8000
CMD ["cupboard", "serve", "--host", "0.0.0.0", "--port", "8000"]
