FROM python:3.13-slim AS build
RUN python -m venv /opt/croupier
WORKDIR /source
COPY requirements/serve.txt ./
RUN /opt/croupier/bin/pip install --no-cache-dir --no-deps -r serve.txt
COPY pyproject.toml README.md ./
COPY engine engine
COPY conformance conformance
COPY service service
RUN /opt/croupier/bin/pip install --no-cache-dir --no-deps .

# The image has no Redis of its own: give it CROUPIER_REDIS_URL. It listens on CROUPIER_PORT, PORT or 8000.
FROM python:3.13-slim
COPY --from=build /opt/croupier /opt/croupier
ENV PATH=/opt/croupier/bin:$PATH CROUPIER_HOST=0.0.0.0
USER 65534:65534
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=5s --start-period=10s \
    CMD ["python", "-c", "import os, http.client as h, croupier.config.settings as c; s = h.HTTPConnection('127.0.0.1', c.read_config({}, os.environ).port); s.request('GET', '/healthz'); assert s.getresponse().status == 200"]
ENTRYPOINT ["croupier"]
CMD ["serve"]
