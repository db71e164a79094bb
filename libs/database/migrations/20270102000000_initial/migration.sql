-- CreateSchema
CREATE SCHEMA IF NOT EXISTS "public";

-- CreateEnum
CREATE TYPE "Role" AS ENUM ('runtime', 'viewer', 'editor', 'owner');

-- CreateEnum
CREATE TYPE "Offer" AS ENUM ('matched', 'always', 'manual');

-- CreateEnum
CREATE TYPE "Origin" AS ENUM ('authored', 'imported', 'compiled', 'pack');

-- CreateEnum
CREATE TYPE "Standing" AS ENUM ('cleared', 'held', 'revoked');

-- CreateEnum
CREATE TYPE "CompilationStatus" AS ENUM ('queued', 'running', 'done', 'failed', 'cancelled');

-- CreateTable
CREATE TABLE "Workspace" (
    "id" UUID NOT NULL,
    "handle" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Workspace_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "ApiKey" (
    "id" UUID NOT NULL,
    "workspaceId" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "role" "Role" NOT NULL,
    "agents" TEXT[],
    "scopes" TEXT[],
    "bootstrap" BOOLEAN NOT NULL DEFAULT false,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "expiresAt" TIMESTAMPTZ(3),
    "revokedAt" TIMESTAMPTZ(3),

    CONSTRAINT "ApiKey_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "AuditEntry" (
    "id" UUID NOT NULL,
    "workspaceId" UUID NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "keyId" UUID,
    "actor" TEXT NOT NULL,
    "action" TEXT NOT NULL,
    "agent" TEXT,
    "slug" TEXT,
    "digest" TEXT,
    "details" JSONB NOT NULL DEFAULT '{}',

    CONSTRAINT "AuditEntry_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "OutboxEvent" (
    "id" UUID NOT NULL,
    "txid" BIGINT NOT NULL DEFAULT ((pg_current_xact_id())::text)::bigint,
    "event" JSONB NOT NULL,
    "published" BOOLEAN NOT NULL DEFAULT false,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "OutboxEvent_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Agent" (
    "id" UUID NOT NULL,
    "workspaceId" UUID NOT NULL,
    "handle" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "revision" INTEGER NOT NULL DEFAULT 0,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Agent_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Skill" (
    "id" UUID NOT NULL,
    "agentId" UUID NOT NULL,
    "slug" TEXT NOT NULL,
    "versionId" UUID NOT NULL,
    "versionNumber" INTEGER NOT NULL,
    "pendingVersionId" UUID,
    "pendingNumber" INTEGER,
    "order" INTEGER NOT NULL,
    "offer" "Offer" NOT NULL,
    "enabled" BOOLEAN NOT NULL,
    "draft" BOOLEAN NOT NULL DEFAULT false,
    "origin" "Origin" NOT NULL,
    "source" JSONB,
    "packReleaseId" UUID,
    "revision" INTEGER NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Skill_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "HistoryEntry" (
    "skillId" UUID NOT NULL,
    "number" INTEGER NOT NULL,
    "versionId" UUID NOT NULL,
    "actor" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "HistoryEntry_pkey" PRIMARY KEY ("skillId","number")
);

-- CreateTable
CREATE TABLE "Version" (
    "id" UUID NOT NULL,
    "workspaceId" UUID NOT NULL,
    "digest" TEXT NOT NULL,
    "slug" TEXT NOT NULL,
    "title" TEXT NOT NULL,
    "description" TEXT NOT NULL,
    "whenToUse" TEXT,
    "triggers" TEXT[],
    "body" TEXT NOT NULL,
    "license" TEXT,
    "metadata" JSON NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "standing" "Standing" NOT NULL,
    "findings" JSONB NOT NULL,
    "ruleset" TEXT NOT NULL,
    "scannedSource" TEXT,
    "approvedFindings" TEXT[],
    "revokedReason" TEXT,

    CONSTRAINT "Version_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Resource" (
    "versionId" UUID NOT NULL,
    "path" TEXT NOT NULL,
    "workspaceId" UUID NOT NULL,
    "digest" TEXT NOT NULL,
    "size" INTEGER NOT NULL,
    "executable" BOOLEAN NOT NULL,

    CONSTRAINT "Resource_pkey" PRIMARY KEY ("versionId","path")
);

-- CreateTable
CREATE TABLE "Blob" (
    "workspaceId" UUID NOT NULL,
    "digest" TEXT NOT NULL,
    "content" BYTEA NOT NULL,

    CONSTRAINT "Blob_pkey" PRIMARY KEY ("workspaceId","digest")
);

-- CreateTable
CREATE TABLE "Artifact" (
    "id" UUID NOT NULL,
    "workspaceId" UUID NOT NULL,
    "keyId" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "format" TEXT NOT NULL,
    "size" INTEGER NOT NULL,
    "digest" TEXT NOT NULL,
    "characters" INTEGER NOT NULL,
    "text" TEXT NOT NULL,
    "picturePages" INTEGER NOT NULL DEFAULT 0,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Artifact_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Compilation" (
    "id" UUID NOT NULL,
    "workspaceId" UUID NOT NULL,
    "agentId" UUID NOT NULL,
    "keyId" UUID NOT NULL,
    "actor" TEXT NOT NULL,
    "idempotencyKey" TEXT,
    "requestDigest" TEXT NOT NULL,
    "origin" JSONB,
    "artifactId" UUID,
    "sourceName" TEXT NOT NULL,
    "text" TEXT NOT NULL,
    "charactersRead" INTEGER NOT NULL,
    "charactersTotal" INTEGER NOT NULL,
    "status" "CompilationStatus" NOT NULL DEFAULT 'queued',
    "stage" TEXT,
    "attempt" INTEGER NOT NULL DEFAULT 0,
    "leaseUntil" TIMESTAMPTZ(3),
    "model" TEXT NOT NULL,
    "draft" JSONB,
    "report" JSONB,
    "error" JSONB,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "finishedAt" TIMESTAMPTZ(3),

    CONSTRAINT "Compilation_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "DraftReceipt" (
    "compilationId" UUID NOT NULL,
    "slug" TEXT NOT NULL,

    CONSTRAINT "DraftReceipt_pkey" PRIMARY KEY ("compilationId")
);

-- CreateTable
CREATE TABLE "ConsoleSession" (
    "hash" TEXT NOT NULL,
    "keyId" UUID NOT NULL,
    "expiresAt" TIMESTAMPTZ(3) NOT NULL,
    "link" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "ConsoleSession_pkey" PRIMARY KEY ("hash")
);

-- CreateTable
CREATE TABLE "Pack" (
    "id" UUID NOT NULL,
    "workspaceId" UUID NOT NULL,
    "handle" TEXT NOT NULL,
    "title" TEXT NOT NULL,
    "description" TEXT NOT NULL,
    "latest" INTEGER NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Pack_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "PackRelease" (
    "id" UUID NOT NULL,
    "packId" UUID NOT NULL,
    "number" INTEGER NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "PackRelease_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "PackSkill" (
    "releaseId" UUID NOT NULL,
    "slug" TEXT NOT NULL,
    "versionId" UUID NOT NULL,
    "offer" "Offer",
    "order" INTEGER,

    CONSTRAINT "PackSkill_pkey" PRIMARY KEY ("releaseId","slug")
);

-- CreateTable
CREATE TABLE "PackInstall" (
    "agentId" UUID NOT NULL,
    "packId" UUID NOT NULL,
    "releaseId" UUID NOT NULL,
    "whole" BOOLEAN NOT NULL,
    "slugs" TEXT[],

    CONSTRAINT "PackInstall_pkey" PRIMARY KEY ("agentId","packId")
);

-- CreateTable
CREATE TABLE "Run" (
    "id" UUID NOT NULL,
    "agentId" UUID NOT NULL,
    "handle" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "lastUsedAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "endedAt" TIMESTAMPTZ(3),

    CONSTRAINT "Run_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Pin" (
    "runId" UUID NOT NULL,
    "slug" TEXT NOT NULL,
    "versionId" UUID NOT NULL,
    "versionNumber" INTEGER NOT NULL,
    "loadedAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Pin_pkey" PRIMARY KEY ("runId","slug")
);

-- CreateTable
CREATE TABLE "Usage" (
    "agentId" UUID NOT NULL,
    "slug" TEXT NOT NULL,
    "day" DATE NOT NULL,
    "offered" INTEGER NOT NULL,
    "loaded" INTEGER NOT NULL,

    CONSTRAINT "Usage_pkey" PRIMARY KEY ("agentId","day","slug")
);

-- CreateTable
CREATE TABLE "SkillVector" (
    "versionId" UUID NOT NULL,
    "model" TEXT NOT NULL,
    "workspaceId" UUID NOT NULL,
    "vectors" BYTEA NOT NULL,

    CONSTRAINT "SkillVector_pkey" PRIMARY KEY ("versionId","model")
);

-- CreateTable
CREATE TABLE "ShareLink" (
    "id" UUID NOT NULL,
    "workspaceId" UUID NOT NULL,
    "agentId" UUID,
    "packId" UUID,
    "name" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "expiresAt" TIMESTAMPTZ(3) NOT NULL,
    "revokedAt" TIMESTAMPTZ(3),

    CONSTRAINT "ShareLink_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE UNIQUE INDEX "Workspace_handle_key" ON "Workspace"("handle");

-- CreateIndex
CREATE UNIQUE INDEX "ApiKey_hash_key" ON "ApiKey"("hash");

-- CreateIndex
CREATE INDEX "ApiKey_workspaceId_id_idx" ON "ApiKey"("workspaceId", "id");

-- CreateIndex
CREATE INDEX "AuditEntry_workspaceId_id_idx" ON "AuditEntry"("workspaceId", "id");

-- CreateIndex
CREATE INDEX "AuditEntry_workspaceId_agent_id_idx" ON "AuditEntry"("workspaceId", "agent", "id");

-- CreateIndex
CREATE INDEX "OutboxEvent_txid_idx" ON "OutboxEvent"("txid");

-- CreateIndex
CREATE INDEX "OutboxEvent_published_createdAt_idx" ON "OutboxEvent"("published", "createdAt");

-- CreateIndex
CREATE UNIQUE INDEX "Agent_workspaceId_handle_key" ON "Agent"("workspaceId", "handle");

-- CreateIndex
CREATE INDEX "Skill_versionId_id_idx" ON "Skill"("versionId", "id");

-- CreateIndex
CREATE INDEX "Skill_pendingVersionId_idx" ON "Skill"("pendingVersionId");

-- CreateIndex
CREATE INDEX "Skill_packReleaseId_idx" ON "Skill"("packReleaseId");

-- CreateIndex
CREATE UNIQUE INDEX "Skill_agentId_slug_key" ON "Skill"("agentId", "slug");

-- CreateIndex
CREATE INDEX "HistoryEntry_versionId_idx" ON "HistoryEntry"("versionId");

-- CreateIndex
CREATE INDEX "Version_workspaceId_standing_id_idx" ON "Version"("workspaceId", "standing", "id");

-- CreateIndex
CREATE INDEX "Version_workspaceId_slug_idx" ON "Version"("workspaceId", "slug");

-- CreateIndex
CREATE UNIQUE INDEX "Version_workspaceId_digest_key" ON "Version"("workspaceId", "digest");

-- CreateIndex
CREATE INDEX "Resource_workspaceId_digest_idx" ON "Resource"("workspaceId", "digest");

-- CreateIndex
CREATE INDEX "Artifact_workspaceId_id_idx" ON "Artifact"("workspaceId", "id");

-- CreateIndex
CREATE INDEX "Compilation_agentId_id_idx" ON "Compilation"("agentId", "id");

-- CreateIndex
CREATE INDEX "Compilation_status_workspaceId_id_idx" ON "Compilation"("status", "workspaceId", "id");

-- CreateIndex
CREATE UNIQUE INDEX "Compilation_agentId_idempotencyKey_key" ON "Compilation"("agentId", "idempotencyKey");

-- CreateIndex
CREATE INDEX "ConsoleSession_keyId_idx" ON "ConsoleSession"("keyId");

-- CreateIndex
CREATE UNIQUE INDEX "Pack_workspaceId_handle_key" ON "Pack"("workspaceId", "handle");

-- CreateIndex
CREATE UNIQUE INDEX "PackRelease_packId_number_key" ON "PackRelease"("packId", "number");

-- CreateIndex
CREATE INDEX "PackSkill_versionId_idx" ON "PackSkill"("versionId");

-- CreateIndex
CREATE INDEX "PackInstall_packId_idx" ON "PackInstall"("packId");

-- CreateIndex
CREATE INDEX "PackInstall_releaseId_idx" ON "PackInstall"("releaseId");

-- CreateIndex
CREATE INDEX "Run_endedAt_lastUsedAt_idx" ON "Run"("endedAt", "lastUsedAt");

-- CreateIndex
CREATE UNIQUE INDEX "Run_agentId_handle_key" ON "Run"("agentId", "handle");

-- CreateIndex
CREATE INDEX "Pin_versionId_idx" ON "Pin"("versionId");

-- CreateIndex
CREATE INDEX "SkillVector_workspaceId_model_idx" ON "SkillVector"("workspaceId", "model");

-- CreateIndex
CREATE UNIQUE INDEX "ShareLink_hash_key" ON "ShareLink"("hash");

-- CreateIndex
CREATE INDEX "ShareLink_workspaceId_id_idx" ON "ShareLink"("workspaceId", "id");

-- CreateIndex
CREATE INDEX "ShareLink_agentId_idx" ON "ShareLink"("agentId");

-- CreateIndex
CREATE INDEX "ShareLink_packId_idx" ON "ShareLink"("packId");

-- AddForeignKey
ALTER TABLE "ApiKey" ADD CONSTRAINT "ApiKey_workspaceId_fkey" FOREIGN KEY ("workspaceId") REFERENCES "Workspace"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "AuditEntry" ADD CONSTRAINT "AuditEntry_workspaceId_fkey" FOREIGN KEY ("workspaceId") REFERENCES "Workspace"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Agent" ADD CONSTRAINT "Agent_workspaceId_fkey" FOREIGN KEY ("workspaceId") REFERENCES "Workspace"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Skill" ADD CONSTRAINT "Skill_agentId_fkey" FOREIGN KEY ("agentId") REFERENCES "Agent"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Skill" ADD CONSTRAINT "Skill_versionId_fkey" FOREIGN KEY ("versionId") REFERENCES "Version"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Skill" ADD CONSTRAINT "Skill_pendingVersionId_fkey" FOREIGN KEY ("pendingVersionId") REFERENCES "Version"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Skill" ADD CONSTRAINT "Skill_packReleaseId_fkey" FOREIGN KEY ("packReleaseId") REFERENCES "PackRelease"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "HistoryEntry" ADD CONSTRAINT "HistoryEntry_skillId_fkey" FOREIGN KEY ("skillId") REFERENCES "Skill"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "HistoryEntry" ADD CONSTRAINT "HistoryEntry_versionId_fkey" FOREIGN KEY ("versionId") REFERENCES "Version"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Version" ADD CONSTRAINT "Version_workspaceId_fkey" FOREIGN KEY ("workspaceId") REFERENCES "Workspace"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Resource" ADD CONSTRAINT "Resource_versionId_fkey" FOREIGN KEY ("versionId") REFERENCES "Version"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Resource" ADD CONSTRAINT "Resource_workspaceId_digest_fkey" FOREIGN KEY ("workspaceId", "digest") REFERENCES "Blob"("workspaceId", "digest") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Blob" ADD CONSTRAINT "Blob_workspaceId_fkey" FOREIGN KEY ("workspaceId") REFERENCES "Workspace"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Artifact" ADD CONSTRAINT "Artifact_workspaceId_fkey" FOREIGN KEY ("workspaceId") REFERENCES "Workspace"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Compilation" ADD CONSTRAINT "Compilation_agentId_fkey" FOREIGN KEY ("agentId") REFERENCES "Agent"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "DraftReceipt" ADD CONSTRAINT "DraftReceipt_compilationId_fkey" FOREIGN KEY ("compilationId") REFERENCES "Compilation"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ConsoleSession" ADD CONSTRAINT "ConsoleSession_keyId_fkey" FOREIGN KEY ("keyId") REFERENCES "ApiKey"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Pack" ADD CONSTRAINT "Pack_workspaceId_fkey" FOREIGN KEY ("workspaceId") REFERENCES "Workspace"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "PackRelease" ADD CONSTRAINT "PackRelease_packId_fkey" FOREIGN KEY ("packId") REFERENCES "Pack"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "PackSkill" ADD CONSTRAINT "PackSkill_releaseId_fkey" FOREIGN KEY ("releaseId") REFERENCES "PackRelease"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "PackSkill" ADD CONSTRAINT "PackSkill_versionId_fkey" FOREIGN KEY ("versionId") REFERENCES "Version"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "PackInstall" ADD CONSTRAINT "PackInstall_agentId_fkey" FOREIGN KEY ("agentId") REFERENCES "Agent"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "PackInstall" ADD CONSTRAINT "PackInstall_packId_fkey" FOREIGN KEY ("packId") REFERENCES "Pack"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "PackInstall" ADD CONSTRAINT "PackInstall_releaseId_fkey" FOREIGN KEY ("releaseId") REFERENCES "PackRelease"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Run" ADD CONSTRAINT "Run_agentId_fkey" FOREIGN KEY ("agentId") REFERENCES "Agent"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Pin" ADD CONSTRAINT "Pin_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Pin" ADD CONSTRAINT "Pin_versionId_fkey" FOREIGN KEY ("versionId") REFERENCES "Version"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Usage" ADD CONSTRAINT "Usage_agentId_fkey" FOREIGN KEY ("agentId") REFERENCES "Agent"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "SkillVector" ADD CONSTRAINT "SkillVector_versionId_fkey" FOREIGN KEY ("versionId") REFERENCES "Version"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ShareLink" ADD CONSTRAINT "ShareLink_workspaceId_fkey" FOREIGN KEY ("workspaceId") REFERENCES "Workspace"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ShareLink" ADD CONSTRAINT "ShareLink_agentId_fkey" FOREIGN KEY ("agentId") REFERENCES "Agent"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ShareLink" ADD CONSTRAINT "ShareLink_packId_fkey" FOREIGN KEY ("packId") REFERENCES "Pack"("id") ON DELETE CASCADE ON UPDATE CASCADE;
