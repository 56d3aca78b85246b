"use client";

export { ErrorPage as default } from "@/components/shell/problem-pages";
