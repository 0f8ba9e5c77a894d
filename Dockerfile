FROM python:3.13-slim AS build
RUN python -m venv /opt/croupier
WORKDIR /source
COPY requirements/serve.txt ./
RUN /opt/croupier/bin/pip install --no-cache-dir --no-deps -r serve.txt
COPY pyproject.toml README.md ./
COPY engine engine
COPY service service
RUN /opt/croupier/bin/pip install --no-cache-dir --no-deps .

# The image has no Redis of its own: give it CROUPIER_REDIS_URL.
FROM python:3.13-slim
COPY --from=build /opt/croupier /opt/croupier
ENV PATH=/opt/croupier/bin:$PATH CROUPIER_HOST=0.0.0.0 CROUPIER_PORT=8000
USER 65534:65534
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=5s --start-period=10s \
    CMD ["python", "-c", "import os, urllib.request as r; r.urlopen(f'http://127.0.0.1:{os.environ[\"CROUPIER_PORT\"]}/healthz')"]
ENTRYPOINT ["croupier"]
CMD ["serve"]
