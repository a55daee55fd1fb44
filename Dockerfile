# One image for the scheduler, the workers and the command, so that all run the same sdgcount.
FROM python:3.11-slim

COPY . /src
RUN pip install --no-cache-dir "/src[s3,gcs]" && useradd --uid 1000 --create-home sdgcount

USER 1000
WORKDIR /study
ENTRYPOINT ["sdgcount"]
CMD ["--help"]
