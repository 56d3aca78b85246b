-- CreateSchema
CREATE SCHEMA IF NOT EXISTS "public";

-- CreateTable
CREATE TABLE "User" (
    "id" TEXT COLLATE "C" NOT NULL,
    "email" TEXT COLLATE "C" NOT NULL,
    "emailVerified" BOOLEAN NOT NULL DEFAULT false,
    "name" TEXT COLLATE "C" NOT NULL,
    "passwordHash" TEXT COLLATE "C",
    "isAdmin" BOOLEAN NOT NULL DEFAULT false,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "User_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Session" (
    "id" TEXT COLLATE "C" NOT NULL,
    "userId" TEXT COLLATE "C" NOT NULL,
    "teamId" TEXT COLLATE "C",
    "expiresAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Session_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Identity" (
    "provider" TEXT COLLATE "C" NOT NULL,
    "subject" TEXT COLLATE "C" NOT NULL,
    "userId" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "Identity_pkey" PRIMARY KEY ("provider","subject")
);

-- CreateTable
CREATE TABLE "Membership" (
    "teamId" TEXT COLLATE "C" NOT NULL,
    "userId" TEXT COLLATE "C" NOT NULL,
    "role" TEXT COLLATE "C" NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "seenAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Membership_pkey" PRIMARY KEY ("teamId","userId")
);

-- CreateTable
CREATE TABLE "Invitation" (
    "id" TEXT COLLATE "C" NOT NULL,
    "teamId" TEXT COLLATE "C" NOT NULL,
    "email" TEXT COLLATE "C" NOT NULL,
    "role" TEXT COLLATE "C" NOT NULL,
    "tokenHash" TEXT COLLATE "C" NOT NULL,
    "invitedBy" TEXT COLLATE "C" NOT NULL,
    "inviterId" TEXT COLLATE "C",
    "vouched" BOOLEAN NOT NULL,
    "expiresAt" TIMESTAMP(3) NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Invitation_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "OneTimeLink" (
    "tokenHash" TEXT COLLATE "C" NOT NULL,
    "purpose" TEXT COLLATE "C" NOT NULL,
    "userId" TEXT COLLATE "C",
    "expiresAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "OneTimeLink_pkey" PRIMARY KEY ("tokenHash")
);

-- CreateTable
CREATE TABLE "Team" (
    "id" TEXT COLLATE "C" NOT NULL,
    "name" TEXT COLLATE "C" NOT NULL,
    "timeZone" TEXT COLLATE "C" NOT NULL DEFAULT 'UTC',
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Team_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "ApiKey" (
    "id" TEXT COLLATE "C" NOT NULL,
    "teamId" TEXT COLLATE "C" NOT NULL,
    "name" TEXT COLLATE "C" NOT NULL,
    "hash" TEXT COLLATE "C" NOT NULL,
    "hint" TEXT COLLATE "C" NOT NULL,
    "access" TEXT COLLATE "C" NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "lastUsedAt" TIMESTAMP(3),
    "revokedAt" TIMESTAMP(3),

    CONSTRAINT "ApiKey_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Secret" (
    "teamId" TEXT COLLATE "C" NOT NULL,
    "name" TEXT COLLATE "C" NOT NULL,
    "sealed" TEXT COLLATE "C" NOT NULL,
    "updatedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Secret_pkey" PRIMARY KEY ("teamId","name")
);

-- CreateTable
CREATE TABLE "AuditEntry" (
    "id" SERIAL NOT NULL,
    "teamId" TEXT COLLATE "C" NOT NULL,
    "actorName" TEXT COLLATE "C" NOT NULL,
    "action" TEXT COLLATE "C" NOT NULL,
    "subjectId" TEXT COLLATE "C",
    "subjectName" TEXT COLLATE "C" NOT NULL,
    "detail" TEXT COLLATE "C",
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "AuditEntry_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Counter" (
    "key" TEXT COLLATE "C" NOT NULL,
    "count" INTEGER NOT NULL,
    "expiresAt" BIGINT NOT NULL,

    CONSTRAINT "Counter_pkey" PRIMARY KEY ("key")
);

-- CreateTable
CREATE TABLE "InstanceFact" (
    "name" TEXT COLLATE "C" NOT NULL,
    "value" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "InstanceFact_pkey" PRIMARY KEY ("name")
);

-- CreateTable
CREATE TABLE "Dashboard" (
    "id" TEXT COLLATE "C" NOT NULL,
    "teamId" TEXT COLLATE "C" NOT NULL,
    "name" TEXT COLLATE "C" NOT NULL,
    "creatorId" TEXT COLLATE "C",
    "isPrivate" BOOLEAN NOT NULL,
    "version" INTEGER NOT NULL DEFAULT 0,
    "editedAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "linkHash" TEXT COLLATE "C",
    "sealedLink" TEXT COLLATE "C",
    "linkExpiresAt" TIMESTAMP(3),

    CONSTRAINT "Dashboard_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Widget" (
    "id" TEXT COLLATE "C" NOT NULL,
    "dashboardId" TEXT COLLATE "C" NOT NULL,
    "position" INTEGER NOT NULL,
    "title" TEXT COLLATE "C" NOT NULL,
    "width" TEXT COLLATE "C" NOT NULL,
    "height" TEXT COLLATE "C" NOT NULL,
    "content" TEXT COLLATE "C" NOT NULL,
    "revisions" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "Widget_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "PickerPage" (
    "id" TEXT COLLATE "C" NOT NULL,
    "teamId" TEXT COLLATE "C" NOT NULL,
    "source" TEXT COLLATE "C" NOT NULL,
    "url" TEXT COLLATE "C" NOT NULL,
    "text" TEXT COLLATE "C" NOT NULL,
    "expiresAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "PickerPage_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Robot" (
    "id" TEXT COLLATE "C" NOT NULL,
    "teamId" TEXT COLLATE "C" NOT NULL,
    "name" TEXT COLLATE "C" NOT NULL,
    "definition" TEXT COLLATE "C" NOT NULL,
    "searchText" TEXT COLLATE "C" NOT NULL,
    "tags" TEXT COLLATE "C" NOT NULL,
    "paused" BOOLEAN NOT NULL,
    "prunes" BOOLEAN NOT NULL,
    "revision" INTEGER NOT NULL,
    "nextRunAt" TIMESTAMP(3),
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "editedAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "runCount" INTEGER NOT NULL DEFAULT 0,
    "versionCount" BIGINT NOT NULL DEFAULT 0,
    "baselineRunId" TEXT COLLATE "C",
    "baselinePages" TEXT COLLATE "C",
    "heldRunId" TEXT COLLATE "C",
    "sealedLogin" TEXT COLLATE "C",
    "lastStatus" TEXT COLLATE "C",
    "lastRunAt" TIMESTAMP(3),
    "lastChangeAt" TIMESTAMP(3),

    CONSTRAINT "Robot_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Revision" (
    "robotId" TEXT COLLATE "C" NOT NULL,
    "number" INTEGER NOT NULL,
    "definition" TEXT COLLATE "C" NOT NULL,
    "renames" TEXT COLLATE "C" NOT NULL,
    "isRepair" BOOLEAN NOT NULL,
    "authorName" TEXT COLLATE "C" NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Revision_pkey" PRIMARY KEY ("robotId","number")
);

-- CreateTable
CREATE TABLE "Run" (
    "id" TEXT COLLATE "C" NOT NULL,
    "robotId" TEXT COLLATE "C" NOT NULL,
    "teamId" TEXT COLLATE "C" NOT NULL,
    "number" INTEGER NOT NULL,
    "status" TEXT COLLATE "C" NOT NULL,
    "cause" TEXT COLLATE "C" NOT NULL,
    "revision" INTEGER NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "dueAt" TIMESTAMP(3),
    "leaseToken" TEXT COLLATE "C",
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "progress" TEXT COLLATE "C",
    "startedAt" TIMESTAMP(3),
    "endedAt" TIMESTAMP(3),
    "changedAt" TIMESTAMP(3),
    "created" INTEGER NOT NULL DEFAULT 0,
    "changed" INTEGER NOT NULL DEFAULT 0,
    "existed" INTEGER NOT NULL DEFAULT 0,
    "deleted" INTEGER NOT NULL DEFAULT 0,
    "first" BOOLEAN NOT NULL DEFAULT false,
    "firstVersionId" BIGINT NOT NULL DEFAULT 0,
    "versionCount" INTEGER NOT NULL DEFAULT 0,
    "snapshotId" TEXT COLLATE "C",
    "warnings" TEXT COLLATE "C" NOT NULL DEFAULT '[]',
    "error" TEXT COLLATE "C",
    "errorCode" TEXT COLLATE "C",
    "holdReason" TEXT COLLATE "C",
    "hold" TEXT COLLATE "C",

    CONSTRAINT "Run_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "RunReport" (
    "runId" TEXT COLLATE "C" NOT NULL,
    "log" TEXT COLLATE "C" NOT NULL,
    "pageUrl" TEXT COLLATE "C",
    "pageType" TEXT COLLATE "C",
    "pageText" TEXT COLLATE "C",
    "screenshot" BYTEA,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "RunReport_pkey" PRIMARY KEY ("runId")
);

-- CreateTable
CREATE TABLE "RunPart" (
    "runId" TEXT COLLATE "C" NOT NULL,
    "position" INTEGER NOT NULL,
    "bytes" BYTEA NOT NULL,

    CONSTRAINT "RunPart_pkey" PRIMARY KEY ("runId","position")
);

-- CreateTable
CREATE TABLE "Snapshot" (
    "id" TEXT COLLATE "C" NOT NULL,
    "robotId" TEXT COLLATE "C" NOT NULL,
    "rowCount" INTEGER NOT NULL,
    "versionIds" BYTEA NOT NULL,

    CONSTRAINT "Snapshot_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "RowVersion" (
    "robotId" TEXT COLLATE "C" NOT NULL,
    "id" BIGINT NOT NULL,
    "rowId" BIGINT NOT NULL,
    "runNumber" INTEGER NOT NULL,
    "cells" TEXT COLLATE "C" NOT NULL,
    "detail" TEXT COLLATE "C",

    CONSTRAINT "RowVersion_pkey" PRIMARY KEY ("robotId","id")
);

-- CreateTable
CREATE TABLE "DeletedRow" (
    "robotId" TEXT COLLATE "C" NOT NULL,
    "identity" TEXT COLLATE "C" NOT NULL,
    "rowId" BIGINT NOT NULL,

    CONSTRAINT "DeletedRow_pkey" PRIMARY KEY ("robotId","identity")
);

-- CreateTable
CREATE TABLE "RowStore" (
    "robotId" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "RowStore_pkey" PRIMARY KEY ("robotId")
);

-- CreateTable
CREATE TABLE "Litter" (
    "id" TEXT COLLATE "C" NOT NULL,
    "robotId" TEXT COLLATE "C" NOT NULL,
    "versionIds" BYTEA NOT NULL,

    CONSTRAINT "Litter_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "HostTurn" (
    "id" TEXT COLLATE "C" NOT NULL,
    "host" TEXT COLLATE "C" NOT NULL,
    "heldUntil" BIGINT NOT NULL,

    CONSTRAINT "HostTurn_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "HostPace" (
    "host" TEXT COLLATE "C" NOT NULL,
    "nextAt" BIGINT NOT NULL,

    CONSTRAINT "HostPace_pkey" PRIMARY KEY ("host")
);

-- CreateTable
CREATE TABLE "Destination" (
    "id" TEXT COLLATE "C" NOT NULL,
    "teamId" TEXT COLLATE "C" NOT NULL,
    "name" TEXT COLLATE "C" NOT NULL,
    "sealedChannel" TEXT COLLATE "C" NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Destination_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Trigger" (
    "id" TEXT COLLATE "C" NOT NULL,
    "robotId" TEXT COLLATE "C" NOT NULL,
    "name" TEXT COLLATE "C" NOT NULL,
    "rules" TEXT COLLATE "C" NOT NULL,
    "sealedChannel" TEXT COLLATE "C",
    "destinationId" TEXT COLLATE "C",
    "channelType" TEXT COLLATE "C" NOT NULL,
    "laneId" TEXT COLLATE "C" NOT NULL,
    "sealedSecrets" TEXT COLLATE "C" NOT NULL,
    "paused" BOOLEAN NOT NULL,
    "pausedReason" TEXT COLLATE "C",
    "failingSince" TIMESTAMP(3),
    "lastFailedAt" TIMESTAMP(3),
    "lastSentAt" TIMESTAMP(3),
    "digestAt" TIMESTAMP(3),
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Trigger_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "TriggerMemory" (
    "triggerId" TEXT COLLATE "C" NOT NULL,
    "state" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "TriggerMemory_pkey" PRIMARY KEY ("triggerId")
);

-- CreateTable
CREATE TABLE "DigestItem" (
    "triggerId" TEXT COLLATE "C" NOT NULL,
    "runNumber" INTEGER NOT NULL,
    "runId" TEXT COLLATE "C" NOT NULL,
    "alerts" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "DigestItem_pkey" PRIMARY KEY ("triggerId","runNumber")
);

-- CreateTable
CREATE TABLE "Lane" (
    "id" TEXT COLLATE "C" NOT NULL,
    "teamId" TEXT COLLATE "C" NOT NULL,
    "leaseToken" TEXT COLLATE "C",
    "leasedUntil" TIMESTAMP(3) NOT NULL,
    "notBefore" TIMESTAMP(3) NOT NULL,
    "bookedUntil" TIMESTAMP(3) NOT NULL,
    "failures" INTEGER NOT NULL DEFAULT 0,

    CONSTRAINT "Lane_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Delivery" (
    "id" TEXT COLLATE "C" NOT NULL,
    "teamId" TEXT COLLATE "C" NOT NULL,
    "triggerId" TEXT COLLATE "C" NOT NULL,
    "laneId" TEXT COLLATE "C" NOT NULL,
    "runId" TEXT COLLATE "C",
    "kind" TEXT COLLATE "C" NOT NULL,
    "channelType" TEXT COLLATE "C" NOT NULL,
    "title" TEXT COLLATE "C" NOT NULL,
    "body" TEXT COLLATE "C" NOT NULL,
    "status" TEXT COLLATE "C" NOT NULL,
    "nextAttemptAt" TIMESTAMP(3),
    "attemptCount" INTEGER NOT NULL DEFAULT 0,
    "failures" INTEGER NOT NULL DEFAULT 0,
    "createdAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Delivery_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "DeliveryAttempt" (
    "deliveryId" TEXT COLLATE "C" NOT NULL,
    "number" INTEGER NOT NULL,
    "at" TIMESTAMP(3) NOT NULL,
    "ok" BOOLEAN NOT NULL,
    "status" INTEGER,
    "answer" TEXT COLLATE "C" NOT NULL,
    "ms" INTEGER NOT NULL,
    "body" TEXT COLLATE "C",
    "nextAttemptAt" TIMESTAMP(3),

    CONSTRAINT "DeliveryAttempt_pkey" PRIMARY KEY ("deliveryId","number")
);

-- CreateTable
CREATE TABLE "Feed" (
    "robotId" TEXT COLLATE "C" NOT NULL,
    "hash" TEXT COLLATE "C" NOT NULL,
    "sealedToken" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "Feed_pkey" PRIMARY KEY ("robotId")
);

-- CreateTable
CREATE TABLE "HealthEvent" (
    "id" TEXT COLLATE "C" NOT NULL,
    "teamId" TEXT COLLATE "C" NOT NULL,
    "robotId" TEXT COLLATE "C" NOT NULL,
    "triggerId" TEXT COLLATE "C",
    "runId" TEXT COLLATE "C",
    "kind" TEXT COLLATE "C" NOT NULL,
    "message" TEXT COLLATE "C" NOT NULL,
    "openKey" TEXT COLLATE "C",
    "streaks" TEXT COLLATE "C" NOT NULL DEFAULT '[]',
    "announced" BOOLEAN NOT NULL,
    "raisedAt" TIMESTAMP(3) NOT NULL,
    "recoveredAt" TIMESTAMP(3),

    CONSTRAINT "HealthEvent_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE UNIQUE INDEX "User_email_key" ON "User"("email");

-- CreateIndex
CREATE INDEX "Session_userId_idx" ON "Session"("userId");

-- CreateIndex
CREATE INDEX "Membership_userId_idx" ON "Membership"("userId");

-- CreateIndex
CREATE UNIQUE INDEX "Invitation_tokenHash_key" ON "Invitation"("tokenHash");

-- CreateIndex
CREATE INDEX "Invitation_teamId_idx" ON "Invitation"("teamId");

-- CreateIndex
CREATE UNIQUE INDEX "ApiKey_hash_key" ON "ApiKey"("hash");

-- CreateIndex
CREATE INDEX "ApiKey_teamId_idx" ON "ApiKey"("teamId");

-- CreateIndex
CREATE INDEX "AuditEntry_teamId_id_idx" ON "AuditEntry"("teamId", "id");

-- CreateIndex
CREATE UNIQUE INDEX "Dashboard_linkHash_key" ON "Dashboard"("linkHash");

-- CreateIndex
CREATE INDEX "Dashboard_teamId_idx" ON "Dashboard"("teamId");

-- CreateIndex
CREATE INDEX "Widget_dashboardId_idx" ON "Widget"("dashboardId");

-- CreateIndex
CREATE INDEX "PickerPage_teamId_idx" ON "PickerPage"("teamId");

-- CreateIndex
CREATE INDEX "PickerPage_expiresAt_idx" ON "PickerPage"("expiresAt");

-- CreateIndex
CREATE INDEX "Robot_teamId_searchText_idx" ON "Robot"("teamId", "searchText");

-- CreateIndex
CREATE INDEX "Robot_teamId_lastStatus_idx" ON "Robot"("teamId", "lastStatus");

-- CreateIndex
CREATE INDEX "Robot_teamId_lastChangeAt_idx" ON "Robot"("teamId", "lastChangeAt");

-- CreateIndex
CREATE INDEX "Robot_nextRunAt_idx" ON "Robot"("nextRunAt");

-- CreateIndex
CREATE INDEX "Run_dueAt_idx" ON "Run"("dueAt");

-- CreateIndex
CREATE INDEX "Run_robotId_dueAt_idx" ON "Run"("robotId", "dueAt");

-- CreateIndex
CREATE INDEX "Run_teamId_endedAt_idx" ON "Run"("teamId", "endedAt");

-- CreateIndex
CREATE INDEX "Run_teamId_changedAt_idx" ON "Run"("teamId", "changedAt");

-- CreateIndex
CREATE INDEX "Run_robotId_changedAt_idx" ON "Run"("robotId", "changedAt");

-- CreateIndex
CREATE UNIQUE INDEX "Run_robotId_number_key" ON "Run"("robotId", "number");

-- CreateIndex
CREATE INDEX "RunReport_createdAt_idx" ON "RunReport"("createdAt");

-- CreateIndex
CREATE INDEX "Snapshot_robotId_idx" ON "Snapshot"("robotId");

-- CreateIndex
CREATE INDEX "RowVersion_robotId_rowId_idx" ON "RowVersion"("robotId", "rowId");

-- CreateIndex
CREATE INDEX "HostTurn_host_idx" ON "HostTurn"("host");

-- CreateIndex
CREATE INDEX "Destination_teamId_idx" ON "Destination"("teamId");

-- CreateIndex
CREATE INDEX "Trigger_robotId_idx" ON "Trigger"("robotId");

-- CreateIndex
CREATE INDEX "Trigger_destinationId_idx" ON "Trigger"("destinationId");

-- CreateIndex
CREATE INDEX "Trigger_digestAt_idx" ON "Trigger"("digestAt");

-- CreateIndex
CREATE INDEX "Lane_teamId_idx" ON "Lane"("teamId");

-- CreateIndex
CREATE INDEX "Delivery_laneId_nextAttemptAt_id_idx" ON "Delivery"("laneId", "nextAttemptAt", "id");

-- CreateIndex
CREATE INDEX "Delivery_teamId_id_idx" ON "Delivery"("teamId", "id");

-- CreateIndex
CREATE INDEX "Delivery_triggerId_id_idx" ON "Delivery"("triggerId", "id");

-- CreateIndex
CREATE UNIQUE INDEX "Feed_hash_key" ON "Feed"("hash");

-- CreateIndex
CREATE UNIQUE INDEX "HealthEvent_openKey_key" ON "HealthEvent"("openKey");

-- CreateIndex
CREATE INDEX "HealthEvent_teamId_raisedAt_idx" ON "HealthEvent"("teamId", "raisedAt");

-- CreateIndex
CREATE INDEX "HealthEvent_robotId_recoveredAt_idx" ON "HealthEvent"("robotId", "recoveredAt");

-- CreateIndex
CREATE INDEX "HealthEvent_triggerId_idx" ON "HealthEvent"("triggerId");

-- AddForeignKey
ALTER TABLE "Session" ADD CONSTRAINT "Session_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Identity" ADD CONSTRAINT "Identity_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Membership" ADD CONSTRAINT "Membership_teamId_fkey" FOREIGN KEY ("teamId") REFERENCES "Team"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Membership" ADD CONSTRAINT "Membership_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Invitation" ADD CONSTRAINT "Invitation_teamId_fkey" FOREIGN KEY ("teamId") REFERENCES "Team"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "OneTimeLink" ADD CONSTRAINT "OneTimeLink_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ApiKey" ADD CONSTRAINT "ApiKey_teamId_fkey" FOREIGN KEY ("teamId") REFERENCES "Team"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Secret" ADD CONSTRAINT "Secret_teamId_fkey" FOREIGN KEY ("teamId") REFERENCES "Team"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "AuditEntry" ADD CONSTRAINT "AuditEntry_teamId_fkey" FOREIGN KEY ("teamId") REFERENCES "Team"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Dashboard" ADD CONSTRAINT "Dashboard_teamId_fkey" FOREIGN KEY ("teamId") REFERENCES "Team"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Widget" ADD CONSTRAINT "Widget_dashboardId_fkey" FOREIGN KEY ("dashboardId") REFERENCES "Dashboard"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Robot" ADD CONSTRAINT "Robot_teamId_fkey" FOREIGN KEY ("teamId") REFERENCES "Team"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Revision" ADD CONSTRAINT "Revision_robotId_fkey" FOREIGN KEY ("robotId") REFERENCES "Robot"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Run" ADD CONSTRAINT "Run_robotId_fkey" FOREIGN KEY ("robotId") REFERENCES "Robot"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "RunReport" ADD CONSTRAINT "RunReport_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "RunPart" ADD CONSTRAINT "RunPart_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Snapshot" ADD CONSTRAINT "Snapshot_robotId_fkey" FOREIGN KEY ("robotId") REFERENCES "Robot"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Destination" ADD CONSTRAINT "Destination_teamId_fkey" FOREIGN KEY ("teamId") REFERENCES "Team"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Trigger" ADD CONSTRAINT "Trigger_robotId_fkey" FOREIGN KEY ("robotId") REFERENCES "Robot"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Trigger" ADD CONSTRAINT "Trigger_destinationId_fkey" FOREIGN KEY ("destinationId") REFERENCES "Destination"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "TriggerMemory" ADD CONSTRAINT "TriggerMemory_triggerId_fkey" FOREIGN KEY ("triggerId") REFERENCES "Trigger"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "DigestItem" ADD CONSTRAINT "DigestItem_triggerId_fkey" FOREIGN KEY ("triggerId") REFERENCES "Trigger"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Lane" ADD CONSTRAINT "Lane_teamId_fkey" FOREIGN KEY ("teamId") REFERENCES "Team"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Delivery" ADD CONSTRAINT "Delivery_triggerId_fkey" FOREIGN KEY ("triggerId") REFERENCES "Trigger"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Delivery" ADD CONSTRAINT "Delivery_laneId_fkey" FOREIGN KEY ("laneId") REFERENCES "Lane"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "DeliveryAttempt" ADD CONSTRAINT "DeliveryAttempt_deliveryId_fkey" FOREIGN KEY ("deliveryId") REFERENCES "Delivery"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Feed" ADD CONSTRAINT "Feed_robotId_fkey" FOREIGN KEY ("robotId") REFERENCES "Robot"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "HealthEvent" ADD CONSTRAINT "HealthEvent_teamId_fkey" FOREIGN KEY ("teamId") REFERENCES "Team"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "HealthEvent" ADD CONSTRAINT "HealthEvent_robotId_fkey" FOREIGN KEY ("robotId") REFERENCES "Robot"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "HealthEvent" ADD CONSTRAINT "HealthEvent_triggerId_fkey" FOREIGN KEY ("triggerId") REFERENCES "Trigger"("id") ON DELETE CASCADE ON UPDATE CASCADE;
