FROM python:3.13-slim

RUN --mount=target=/source pip install --no-cache-dir /source
RUN useradd --system --uid 10001 boonkeeper && install --directory --owner boonkeeper --mode 700 /data

USER boonkeeper
ENV BOONKEEPER_DATA=/data PYTHONUNBUFFERED=1
VOLUME /data
EXPOSE 8000

HEALTHCHECK --start-period=2m \
    CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/healthz', timeout=10)"]
ENTRYPOINT ["boonkeeper"]
CMD ["play", "--lan", "--no-browser"]
