FROM python:3.13-slim
COPY . /src
RUN pip install --no-cache-dir -c /src/constraints.txt "/src[languages,postgres]" \
    && rm -rf /src \
    && useradd --uid 10001 --home-dir /data --create-home doublets
USER doublets
WORKDIR /data
ENV DOUBLETS_DATABASE=/data/doublets.db
VOLUME /data
ENTRYPOINT ["doublets"]
CMD ["run"]
