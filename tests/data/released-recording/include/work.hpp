int work();
