-- CreateTable
CREATE TABLE "User" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "email" TEXT NOT NULL,
    "emailVerified" BOOLEAN NOT NULL DEFAULT false,
    "name" TEXT NOT NULL,
    "passwordHash" TEXT,
    "isAdmin" BOOLEAN NOT NULL DEFAULT false,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP
);

-- CreateTable
CREATE TABLE "Session" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "userId" TEXT NOT NULL,
    "teamId" TEXT,
    "expiresAt" DATETIME NOT NULL,
    CONSTRAINT "Session_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Identity" (
    "provider" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "userId" TEXT NOT NULL,

    PRIMARY KEY ("provider", "subject"),
    CONSTRAINT "Identity_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Membership" (
    "teamId" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "role" TEXT NOT NULL,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "seenAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,

    PRIMARY KEY ("teamId", "userId"),
    CONSTRAINT "Membership_teamId_fkey" FOREIGN KEY ("teamId") REFERENCES "Team" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "Membership_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Invitation" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "teamId" TEXT NOT NULL,
    "email" TEXT NOT NULL,
    "role" TEXT NOT NULL,
    "tokenHash" TEXT NOT NULL,
    "invitedBy" TEXT NOT NULL,
    "inviterId" TEXT,
    "vouched" BOOLEAN NOT NULL,
    "expiresAt" DATETIME NOT NULL,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    CONSTRAINT "Invitation_teamId_fkey" FOREIGN KEY ("teamId") REFERENCES "Team" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "OneTimeLink" (
    "tokenHash" TEXT NOT NULL PRIMARY KEY,
    "purpose" TEXT NOT NULL,
    "userId" TEXT,
    "expiresAt" DATETIME NOT NULL,
    CONSTRAINT "OneTimeLink_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Team" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "name" TEXT NOT NULL,
    "timeZone" TEXT NOT NULL DEFAULT 'UTC',
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP
);

-- CreateTable
CREATE TABLE "ApiKey" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "teamId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "hint" TEXT NOT NULL,
    "access" TEXT NOT NULL,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "lastUsedAt" DATETIME,
    "revokedAt" DATETIME,
    CONSTRAINT "ApiKey_teamId_fkey" FOREIGN KEY ("teamId") REFERENCES "Team" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Secret" (
    "teamId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "sealed" TEXT NOT NULL,
    "updatedAt" DATETIME NOT NULL,

    PRIMARY KEY ("teamId", "name"),
    CONSTRAINT "Secret_teamId_fkey" FOREIGN KEY ("teamId") REFERENCES "Team" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "AuditEntry" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "teamId" TEXT NOT NULL,
    "actorName" TEXT NOT NULL,
    "action" TEXT NOT NULL,
    "subjectId" TEXT,
    "subjectName" TEXT NOT NULL,
    "detail" TEXT,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    CONSTRAINT "AuditEntry_teamId_fkey" FOREIGN KEY ("teamId") REFERENCES "Team" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Counter" (
    "key" TEXT NOT NULL PRIMARY KEY,
    "count" INTEGER NOT NULL,
    "expiresAt" BIGINT NOT NULL
);

-- CreateTable
CREATE TABLE "InstanceFact" (
    "name" TEXT NOT NULL PRIMARY KEY,
    "value" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "Dashboard" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "teamId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "creatorId" TEXT,
    "isPrivate" BOOLEAN NOT NULL,
    "version" INTEGER NOT NULL DEFAULT 0,
    "editedAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "linkHash" TEXT,
    "sealedLink" TEXT,
    "linkExpiresAt" DATETIME,
    CONSTRAINT "Dashboard_teamId_fkey" FOREIGN KEY ("teamId") REFERENCES "Team" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Widget" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "dashboardId" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "title" TEXT NOT NULL,
    "width" TEXT NOT NULL,
    "height" TEXT NOT NULL,
    "content" TEXT NOT NULL,
    "revisions" TEXT NOT NULL,
    CONSTRAINT "Widget_dashboardId_fkey" FOREIGN KEY ("dashboardId") REFERENCES "Dashboard" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "PickerPage" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "teamId" TEXT NOT NULL,
    "source" TEXT NOT NULL,
    "url" TEXT NOT NULL,
    "text" TEXT NOT NULL,
    "expiresAt" DATETIME NOT NULL
);

-- CreateTable
CREATE TABLE "Robot" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "teamId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "definition" TEXT NOT NULL,
    "searchText" TEXT NOT NULL,
    "tags" TEXT NOT NULL,
    "paused" BOOLEAN NOT NULL,
    "prunes" BOOLEAN NOT NULL,
    "revision" INTEGER NOT NULL,
    "nextRunAt" DATETIME,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "editedAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "runCount" INTEGER NOT NULL DEFAULT 0,
    "versionCount" BIGINT NOT NULL DEFAULT 0,
    "baselineRunId" TEXT,
    "baselinePages" TEXT,
    "heldRunId" TEXT,
    "sealedLogin" TEXT,
    "lastStatus" TEXT,
    "lastRunAt" DATETIME,
    "lastChangeAt" DATETIME,
    CONSTRAINT "Robot_teamId_fkey" FOREIGN KEY ("teamId") REFERENCES "Team" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Revision" (
    "robotId" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "definition" TEXT NOT NULL,
    "renames" TEXT NOT NULL,
    "isRepair" BOOLEAN NOT NULL,
    "authorName" TEXT NOT NULL,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,

    PRIMARY KEY ("robotId", "number"),
    CONSTRAINT "Revision_robotId_fkey" FOREIGN KEY ("robotId") REFERENCES "Robot" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Run" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "robotId" TEXT NOT NULL,
    "teamId" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "status" TEXT NOT NULL,
    "cause" TEXT NOT NULL,
    "revision" INTEGER NOT NULL,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "dueAt" DATETIME,
    "leaseToken" TEXT,
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "progress" TEXT,
    "startedAt" DATETIME,
    "endedAt" DATETIME,
    "changedAt" DATETIME,
    "created" INTEGER NOT NULL DEFAULT 0,
    "changed" INTEGER NOT NULL DEFAULT 0,
    "existed" INTEGER NOT NULL DEFAULT 0,
    "deleted" INTEGER NOT NULL DEFAULT 0,
    "first" BOOLEAN NOT NULL DEFAULT false,
    "firstVersionId" BIGINT NOT NULL DEFAULT 0,
    "versionCount" INTEGER NOT NULL DEFAULT 0,
    "snapshotId" TEXT,
    "warnings" TEXT NOT NULL DEFAULT '[]',
    "error" TEXT,
    "errorCode" TEXT,
    "holdReason" TEXT,
    "hold" TEXT,
    CONSTRAINT "Run_robotId_fkey" FOREIGN KEY ("robotId") REFERENCES "Robot" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "RunReport" (
    "runId" TEXT NOT NULL PRIMARY KEY,
    "log" TEXT NOT NULL,
    "pageUrl" TEXT,
    "pageType" TEXT,
    "pageText" TEXT,
    "screenshot" BLOB,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    CONSTRAINT "RunReport_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "RunPart" (
    "runId" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "bytes" BLOB NOT NULL,

    PRIMARY KEY ("runId", "position"),
    CONSTRAINT "RunPart_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Snapshot" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "robotId" TEXT NOT NULL,
    "rowCount" INTEGER NOT NULL,
    "versionIds" BLOB NOT NULL,
    CONSTRAINT "Snapshot_robotId_fkey" FOREIGN KEY ("robotId") REFERENCES "Robot" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "RowVersion" (
    "robotId" TEXT NOT NULL,
    "id" BIGINT NOT NULL,
    "rowId" BIGINT NOT NULL,
    "runNumber" INTEGER NOT NULL,
    "cells" TEXT NOT NULL,
    "detail" TEXT,

    PRIMARY KEY ("robotId", "id")
);

-- CreateTable
CREATE TABLE "DeletedRow" (
    "robotId" TEXT NOT NULL,
    "identity" TEXT NOT NULL,
    "rowId" BIGINT NOT NULL,

    PRIMARY KEY ("robotId", "identity")
);

-- CreateTable
CREATE TABLE "RowStore" (
    "robotId" TEXT NOT NULL PRIMARY KEY
);

-- CreateTable
CREATE TABLE "Litter" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "robotId" TEXT NOT NULL,
    "versionIds" BLOB NOT NULL
);

-- CreateTable
CREATE TABLE "HostTurn" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "host" TEXT NOT NULL,
    "heldUntil" BIGINT NOT NULL
);

-- CreateTable
CREATE TABLE "HostPace" (
    "host" TEXT NOT NULL PRIMARY KEY,
    "nextAt" BIGINT NOT NULL
);

-- CreateTable
CREATE TABLE "Destination" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "teamId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "sealedChannel" TEXT NOT NULL,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    CONSTRAINT "Destination_teamId_fkey" FOREIGN KEY ("teamId") REFERENCES "Team" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Trigger" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "robotId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "rules" TEXT NOT NULL,
    "sealedChannel" TEXT,
    "destinationId" TEXT,
    "channelType" TEXT NOT NULL,
    "laneId" TEXT NOT NULL,
    "sealedSecrets" TEXT NOT NULL,
    "paused" BOOLEAN NOT NULL,
    "pausedReason" TEXT,
    "failingSince" DATETIME,
    "lastFailedAt" DATETIME,
    "lastSentAt" DATETIME,
    "digestAt" DATETIME,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    CONSTRAINT "Trigger_robotId_fkey" FOREIGN KEY ("robotId") REFERENCES "Robot" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "Trigger_destinationId_fkey" FOREIGN KEY ("destinationId") REFERENCES "Destination" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "TriggerMemory" (
    "triggerId" TEXT NOT NULL PRIMARY KEY,
    "state" TEXT NOT NULL,
    CONSTRAINT "TriggerMemory_triggerId_fkey" FOREIGN KEY ("triggerId") REFERENCES "Trigger" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "DigestItem" (
    "triggerId" TEXT NOT NULL,
    "runNumber" INTEGER NOT NULL,
    "runId" TEXT NOT NULL,
    "alerts" TEXT NOT NULL,

    PRIMARY KEY ("triggerId", "runNumber"),
    CONSTRAINT "DigestItem_triggerId_fkey" FOREIGN KEY ("triggerId") REFERENCES "Trigger" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Lane" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "teamId" TEXT NOT NULL,
    "leaseToken" TEXT,
    "leasedUntil" DATETIME NOT NULL,
    "notBefore" DATETIME NOT NULL,
    "bookedUntil" DATETIME NOT NULL,
    "failures" INTEGER NOT NULL DEFAULT 0,
    CONSTRAINT "Lane_teamId_fkey" FOREIGN KEY ("teamId") REFERENCES "Team" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Delivery" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "teamId" TEXT NOT NULL,
    "triggerId" TEXT NOT NULL,
    "laneId" TEXT NOT NULL,
    "runId" TEXT,
    "kind" TEXT NOT NULL,
    "channelType" TEXT NOT NULL,
    "title" TEXT NOT NULL,
    "body" TEXT NOT NULL,
    "status" TEXT NOT NULL,
    "nextAttemptAt" DATETIME,
    "attemptCount" INTEGER NOT NULL DEFAULT 0,
    "failures" INTEGER NOT NULL DEFAULT 0,
    "createdAt" DATETIME NOT NULL,
    CONSTRAINT "Delivery_triggerId_fkey" FOREIGN KEY ("triggerId") REFERENCES "Trigger" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "Delivery_laneId_fkey" FOREIGN KEY ("laneId") REFERENCES "Lane" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "DeliveryAttempt" (
    "deliveryId" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "at" DATETIME NOT NULL,
    "ok" BOOLEAN NOT NULL,
    "status" INTEGER,
    "answer" TEXT NOT NULL,
    "ms" INTEGER NOT NULL,
    "body" TEXT,
    "nextAttemptAt" DATETIME,

    PRIMARY KEY ("deliveryId", "number"),
    CONSTRAINT "DeliveryAttempt_deliveryId_fkey" FOREIGN KEY ("deliveryId") REFERENCES "Delivery" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Feed" (
    "robotId" TEXT NOT NULL PRIMARY KEY,
    "hash" TEXT NOT NULL,
    "sealedToken" TEXT NOT NULL,
    CONSTRAINT "Feed_robotId_fkey" FOREIGN KEY ("robotId") REFERENCES "Robot" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "HealthEvent" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "teamId" TEXT NOT NULL,
    "robotId" TEXT NOT NULL,
    "triggerId" TEXT,
    "runId" TEXT,
    "kind" TEXT NOT NULL,
    "message" TEXT NOT NULL,
    "openKey" TEXT,
    "streaks" TEXT NOT NULL DEFAULT '[]',
    "announced" BOOLEAN NOT NULL,
    "raisedAt" DATETIME NOT NULL,
    "recoveredAt" DATETIME,
    CONSTRAINT "HealthEvent_teamId_fkey" FOREIGN KEY ("teamId") REFERENCES "Team" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "HealthEvent_robotId_fkey" FOREIGN KEY ("robotId") REFERENCES "Robot" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "HealthEvent_triggerId_fkey" FOREIGN KEY ("triggerId") REFERENCES "Trigger" ("id") ON DELETE CASCADE ON UPDATE CASCADE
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
