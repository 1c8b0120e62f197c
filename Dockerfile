FROM python:3.11-slim-bookworm

ENV PYTHONUNBUFFERED=1 SALIENT_DATA_DIR=/data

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
