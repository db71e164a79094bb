apiVersion: v2
name: repertoire
description: A self-hosted backend for Agent Skills. Bring your own Postgres, NATS, Qdrant and Redis.
type: application
version: 0.1.0
appVersion: 0.1.0
kubeVersion: '>=1.27.0-0'
