FROM python:3.11-slim-bookworm

ENV PYTHONUNBUFFERED=1 SALIENT_DATA_DIR=/data

# pg_dump, for the Site page's backup. Debian 12 has version 15, like docker-compose.yml.
RUN apt-get update \
    && apt-get install -y --no-install-recommends postgresql-client \
    && rm -rf /var/lib/apt/lists/*

# A new volume takes its owner from the folder that it is mounted on.
RUN useradd --uid 10001 --create-home salient \
    && install -d -o salient -g salient -m 700 /data

COPY . /src
RUN pip install --no-cache-dir -c /src/constraints.txt /src

USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
CMD ["salient", "serve", "--host", "0.0.0.0"]
