FROM python:3.11-slim

ENV PYTHONUNBUFFERED=1 XDG_DATA_HOME=/data
WORKDIR /app
COPY requirements.txt .
RUN pip install --no-cache-dir --no-deps -r requirements.txt

COPY app.py .
COPY .streamlit/config.toml .streamlit/
COPY pages pages
COPY debate debate
RUN python -m compileall -q debate && useradd --create-home debate && install -d -o debate /data

USER debate
VOLUME /data
EXPOSE 8501
HEALTHCHECK --start-period=30s \
  CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8501/_stcore/health', timeout=5)"]
CMD ["python", "-m", "debate", "app", "--server.port=8501", "--server.address=0.0.0.0"]
