import { Anchor, Modal, SimpleGrid, Skeleton, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { lazy, Suspense, type ReactNode } from "react";
import { Link } from "wouter";
import type { SourceLine } from "../api/types";
import { Part } from "./Part";
import { useAddress } from "./useAddress";

const SourceText = lazy(() => import("./SourceText"));

const fileName = (path: string) => path.slice(path.lastIndexOf("/") + 1);

interface LinkProps extends Partial<SourceLine> {
  path: string;
  children?: ReactNode;
}

/** Opens a file in the page's SourceViewer. */
export function SourceLink({ path, line, children }: LinkProps) {
  const href = useAddress().hrefWith({ file: path, line: line ?? null });
  return (
    <Anchor component={Link} href={href} title={path} inherit>
      {children ?? `${fileName(path)}${line ? `:${line}` : ""}`}
    </Anchor>
  );
}

export function SourceList({ paths }: { paths: string[] }) {
  return (
    <SimpleGrid component="ul" cols={{ base: 1, sm: 2, lg: 3 }} verticalSpacing={6} m={0} p={0}>
      {paths.map((path) => (
        <Text component="li" key={path} size="sm" display="block">
          <SourceLink path={path}>{path}</SourceLink>
        </Text>
      ))}
    </SimpleGrid>
  );
}

interface ViewerProps {
  /** Tells apart the sets of files in which a path can lie. */
  owner: string;
  fetch: (path: string) => Promise<Blob>;
}

/** Shows the file and line that the address names. */
export function SourceViewer(props: ViewerProps) {
  const { params, change } = useAddress();
  const path = params.get("file");
  if (path === null) return null;
  return (
    <Modal.Root opened size="70rem" onClose={() => change({ file: null, line: null })}>
      <Modal.Overlay />
      <Modal.Content>
        <Modal.Header role="none">
          <Modal.Title fw={600} miw={0}>
            {path}
          </Modal.Title>
          <Modal.CloseButton aria-label="Close" />
        </Modal.Header>
        <Modal.Body>
          <File {...props} path={path} line={Number(params.get("line"))} />
        </Modal.Body>
      </Modal.Content>
    </Modal.Root>
  );
}

function File({ owner, fetch, path, line }: ViewerProps & SourceLine) {
  const query = useQuery({
    queryKey: ["source", owner, path],
    queryFn: async () => (await fetch(path)).text(),
  });
  return (
    <Part query={query} what="The file">
      {(text) => (
        <Suspense fallback={<Skeleton height={160} />}>
          <SourceText path={path} text={text} line={line} />
        </Suspense>
      )}
    </Part>
  );
}
